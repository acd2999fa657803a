"""The Cards room's jobs. They read the designer's sheets, images and rules, so they run in a worker."""
