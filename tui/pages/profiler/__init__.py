"""The pages of Profiler."""
