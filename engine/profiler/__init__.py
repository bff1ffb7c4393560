"""Profiler: the team strikes out characters until only the Profiler's is left."""
