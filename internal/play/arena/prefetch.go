package arena

import "github.com/contesthall/contesthall/internal/mc/prefetch"

// WorkingSet is the memory that the visitor's events use, with their owner's.
func (v *Visitor) WorkingSet(owner prefetch.Span) prefetch.Set {
	plot := v.Plot()
	return prefetch.Set{
		owner, prefetch.Of(v), prefetch.Of(v.controller), prefetch.Of(v.instance),
		prefetch.Of(plot), prefetch.Of(plot.performance), prefetch.Of(plot.Run()),
	}
}

// prefetch asks for what a tick uses. Each loop reads what an earlier one asked for.
func (in *Instance) prefetch() {
	for _, plot := range in.plots {
		prefetch.Of(plot.performance).Load()
	}
	for _, v := range in.visitors {
		prefetch.Of(v.hud).Load()
		prefetch.Of(v.stalls).Load()
		for i, display := range v.plots {
			if v.ticks%distantTicks == 0 || v.plot == in.plots[i] {
				prefetch.Of(display).Load()
			}
		}
	}
	for _, plot := range in.plots {
		prefetch.Of(plot.Run()).Load()
	}
}

// prefetchChanged asks for the things that show is likely to update.
func (d *display) prefetchChanged(list []listed) {
	entries := d.entries
	for _, item := range list {
		if item.keyed && len(entries) > 0 {
			if entries[0].settled != item.sum {
				prefetch.Of(entries[0].shown).Load()
			}
			entries = entries[1:]
		}
	}
}
