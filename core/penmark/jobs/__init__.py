"""Long work in another process, with progress, cancel and resume.

A task is a function `task(context: Context, **arguments)`. Its arguments and its result are JSON.
"""
