build/game: game.c build/keys.h
	cc -Ibuild game.c -o $@

# The bake leaves these alone unless they change, so a comment edit compiles nothing.
BAKED := build/keys.h build/groundplan.pack
$(BAKED): build/pack.stamp ;

# It also runs when this file changes, and when one of its outputs is missing.
MISSING := $(filter-out $(wildcard $(BAKED) build/pack.d),$(BAKED) build/pack.d)
build/pack.stamp: Makefile $(if $(MISSING),FORCE)
	groundplan bake ../../assets_src --out build --c-header build/keys.h --depfile build/pack.d --stamp $@

.PHONY: FORCE
-include build/pack.d
