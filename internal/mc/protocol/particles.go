package protocol

// HasParticle reports whether [Particles] can show a kind of particle on this version.
func (v *Version) HasParticle(name string) bool { return v.tables().particles.has(name) }
