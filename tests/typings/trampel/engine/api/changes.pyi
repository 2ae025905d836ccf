from engine.api.changes import *
