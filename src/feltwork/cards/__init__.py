"""Cards, ranges, hand ranks and equity. Names load on first use, as most of them need NumPy."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
