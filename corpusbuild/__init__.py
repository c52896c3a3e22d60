"""From two Wikipedia dumps to a sectioned parallel corpus, topic models and scored translation models.

The names in `__init__.pyi` are the public API. Each command is one of these functions, with the same options.
"""

import lazy_loader

# On first use, so that a command or a worker pays only for the libraries it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
