"""The referee, the compiled replay, and the live solvers."""
