"""The step function, the ops that it runs, and the memory that they work on."""
