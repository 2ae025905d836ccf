from engine.api.assistance import *
