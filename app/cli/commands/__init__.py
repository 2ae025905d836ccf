"""Each module here does the work of one command, in a function `perform` that takes its options."""
