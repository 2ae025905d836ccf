from engine.api.editing import *
