"""What a theorem about all DAGs says, and the two ways in which the kernel covers them all."""
