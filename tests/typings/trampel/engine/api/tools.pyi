from engine.api.tools import *
