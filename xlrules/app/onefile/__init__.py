"""The app as one file, which runs this package on Pyodide in a browser's worker."""
