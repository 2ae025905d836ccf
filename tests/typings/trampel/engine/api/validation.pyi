from engine.api.validation import *
