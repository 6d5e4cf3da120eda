"""Runs the user's code inside Pyodide."""
