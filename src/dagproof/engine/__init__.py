"""The searches. None is trusted: what they find goes to the kernel."""
