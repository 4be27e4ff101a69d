"""Each module has `run(inputs)`, which yields rows."""
