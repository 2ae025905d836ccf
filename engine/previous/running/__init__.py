"""The compiled program, the step function, and runs with their rulings."""
