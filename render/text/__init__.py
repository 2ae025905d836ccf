"""Text is measured and wrapped here, so that a layout needs no browser and no installed font."""
