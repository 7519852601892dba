SUM: int
PRODUCT: int
MIN: int
MAX: int
FIRST: int
STRAHLER: int
