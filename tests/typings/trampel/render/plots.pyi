from render.plots import *
