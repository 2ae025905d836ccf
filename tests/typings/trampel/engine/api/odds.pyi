from engine.api.odds import *
