__version__ = "0.2.0"
# The format of a work directory: its layout, config.yaml, manifests and model cards.
FORMAT_VERSION = 2
# The format of tables, lexicons, parsers, corrections and judgements. It is part of their bytes, so it has its own
# number: raising it gives rebuilt files other checksums.
DATA_FORMAT_VERSION = 1
