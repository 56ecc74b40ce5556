"""The pretrained models that several engines share."""
