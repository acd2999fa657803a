"""The processes that run rules and bots, so that neither can hold up the site."""
