from .building.loader import load_rules
from .procedure import Procedure
