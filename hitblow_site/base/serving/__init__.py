"""Running a process: daphne, start-up, probes, metrics and logs."""
