"""The virtual machine: the step function, the ops that it runs, and the trace of a run."""
