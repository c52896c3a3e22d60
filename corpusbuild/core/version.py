__version__ = "0.1.0"
# Of all that is stored in a work directory.
FORMAT_VERSION = 1
