from render.importing import *
