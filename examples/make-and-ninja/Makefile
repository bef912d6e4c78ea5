build/game: game.c build/keys.h
	cc -Ibuild game.c -o $@

# The bake leaves these alone unless they change, so a comment edit compiles nothing.
build/keys.h build/groundplan.pack: build/pack.stamp ;

build/pack.stamp:
	groundplan bake ../../assets_src --out build --c-header build/keys.h --depfile build/pack.d --stamp $@

-include build/pack.d
