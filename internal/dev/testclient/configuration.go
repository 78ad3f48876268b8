package testclient

import (
	"cmp"
	"slices"
	"strings"
)

// registries is what the server sent during configuration.
type registries struct {
	corePack bool // the server offered this release's own data, and the client accepted
	entries  map[string][]string
	tags     map[string][]string
	heights  []height // by dimension type id
}

type height struct{ minY, blocks int }

func newRegistries() registries {
	return registries{entries: map[string][]string{}, tags: map[string][]string{}}
}

func (c *Client) startConfiguration() {
	c.enter(phaseConfiguration)
	c.send("custom_payload", fields{}.str("minecraft:brand").str(cmp.Or(c.options.Brand, "vanilla")))
	const fullChat, allSkinParts, rightHand, allParticles = 0, 0x7f, 1, 0
	settings := fields{}.str(cmp.Or(c.options.Locale, "en_us")).u8(cmp.Or(c.options.ViewDistance, 12)).
		varInt(fullChat).boolean(true).u8(allSkinParts).varInt(rightHand).boolean(false).boolean(true)
	if c.version >= v768 {
		settings = settings.varInt(allParticles)
	}
	c.send("client_information", settings)
}

func (c *Client) configurationPacket(name string, r *reader) bool {
	switch name {
	case "select_known_packs":
		c.knownPacks(r)
	case "update_enabled_features":
		for range r.count() {
			r.identifier()
		}
	case "registry_data":
		c.registryData(r)
	case "update_tags":
		c.updateTags(r)
	case "finish_configuration":
		if c.checkRegistries(r); r.err == nil {
			c.send("finish_configuration", nil)
			c.enter(phasePlay)
		}
	default:
		return false
	}
	return true
}

func (c *Client) knownPacks(r *reader) {
	var offered []string
	for range r.count() {
		namespace, id, release := r.str(maxString), r.str(maxString), r.str(maxString)
		if namespace == "minecraft" && id == "core" {
			offered = append(offered, release)
		}
	}
	if c.options.FullRegistries {
		c.send("select_known_packs", fields{}.varInt(0))
		return
	}
	releases := c.tables.list("releases")
	for _, release := range releases {
		if !slices.Contains(offered, release) {
			r.failf("minecraft:core is not offered for release %s", release)
		}
	}
	c.registries.corePack = true
	c.send("select_known_packs", fields{}.varInt(1).str("minecraft").str("core").str(releases[len(releases)-1]))
}

func (c *Client) registryData(r *reader) {
	registry := r.identifier()
	vanilla := c.tables.list("vanilla:" + registry)
	if _, ok := c.tables.lines["vanilla:"+registry]; !ok {
		r.failf("unknown registry %s", registry)
	}
	for range r.count() {
		name, data := r.identifier(), tag{}
		switch {
		case slices.Contains(c.registries.entries[registry], name):
			r.failf("%s %s is sent twice", registry, name)
		case r.boolean():
			data = r.compound(registry + " " + name)
		case !c.registries.corePack:
			r.failf("%s %s has no data, and no known pack supplies it", registry, name)
		case !slices.Contains(vanilla, name):
			r.failf("%s %s has no data, and is not in the core pack", registry, name)
		}
		c.registries.entries[registry] = append(c.registries.entries[registry], name)
		if registry == "dimension_type" {
			c.registries.heights = append(c.registries.heights, dimensionHeight(r, name, data))
		}
	}
}

func dimensionHeight(r *reader, name string, data tag) height {
	switch {
	case data.kind == tagCompound:
		h := height{data.get("min_y").number, data.get("height").number}
		if h.blocks < 16 || h.blocks%16 != 0 || h.minY%16 != 0 {
			r.failf("dimension type %s has height %d from %d, which are not multiples of 16", name, h.blocks, h.minY)
		}
		return h
	case strings.HasPrefix(name, "overworld"):
		return height{-64, 384}
	}
	return height{0, 256}
}

func (c *Client) updateTags(r *reader) {
	for range r.count() {
		registry := r.identifier()
		size := len(c.registries.entries[registry])
		switch registry {
		case "block", "item":
			size = len(c.tables.list(registry + "s"))
		case "entity_type":
			size = len(c.tables.list("entities"))
		case "fluid":
			size = 5
		}
		if size == 0 {
			r.failf("tags for the registry %s, which was not sent", registry)
		}
		for range r.count() {
			name := r.identifier()
			c.registries.tags[registry] = append(c.registries.tags[registry], name)
			for range r.count() {
				r.enum("in tag "+name+", id", size)
			}
		}
	}
}

func (c *Client) checkRegistries(r *reader) {
	sent := c.registries.entries
	for _, registry := range c.tables.list("non-empty") {
		if len(sent[registry]) == 0 {
			r.failf("the registry %s is empty", registry)
		}
	}
	require := func(what, key string, have map[string][]string) {
		for _, pair := range c.tables.list(key) {
			if registry, name, _ := strings.Cut(pair, "="); !slices.Contains(have[registry], name) {
				r.failf("the required %s %s %s is missing", registry, what, name)
			}
		}
	}
	require("entry", "required-entries", sent)
	require("tag", "required-tags", c.registries.tags)
	if c.version < v770 {
		c.checkWolves(r, "biome", "wolf-biomes", sent["worldgen/biome"])
	}
	if c.version < v768 {
		return // It does not mind a missing tag.
	}
	if c.version < v770 {
		c.checkWolves(r, "biome tag", "wolf-biome-tags", c.registries.tags["worldgen/biome"])
	}
	for _, registry := range []string{"enchantment", "dialog"} {
		if len(sent[registry]) > 0 && len(c.registries.tags[registry]) == 0 {
			r.failf("entries of %s name tags that were not sent", registry)
		}
	}
}

// checkWolves needs whatever a sent wolf variant names to have been sent too.
func (c *Client) checkWolves(r *reader, what, key string, sent []string) {
	for _, pair := range c.tables.list(key) {
		wolf, named, _ := strings.Cut(pair, "=")
		if slices.Contains(c.registries.entries["wolf_variant"], wolf) && !slices.Contains(sent, named) {
			r.failf("the wolf variant %s names the missing %s %s", wolf, what, named)
		}
	}
}
