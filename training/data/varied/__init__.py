"""The data of the models that copy names, which is made anew for each epoch."""
