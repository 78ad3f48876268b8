package protocol

import (
	"encoding/base64"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/text"
)

// Brand opens the configuration state by naming the server software, for the debug screen.
type Brand struct{ Name string }

func (p Brand) encode(e *encoder) {
	e.configuration("custom_payload")
	e.identifier("brand")
	e.limited(p.Name, maxString)
}

// OfferPacks follows Brand. The client answers with a KindKnownPacks event.
type OfferPacks struct{}

func (OfferPacks) encode(e *encoder) {
	e.configuration("select_known_packs")
	e.Count(len(e.packs))
	for _, release := range e.packs {
		e.String("minecraft")
		e.String("core")
		e.String(release)
	}
}

// ConfigKeepAlive is KeepAlive for the configuration state.
type ConfigKeepAlive struct{ ID int64 }

func (p ConfigKeepAlive) encode(e *encoder) {
	e.configuration("keep_alive")
	e.Int64(p.ID)
}

// ConfigDisconnect is Disconnect for the configuration state.
type ConfigDisconnect struct{ Reason text.Text }

func (p ConfigDisconnect) encode(e *encoder) {
	e.configuration("disconnect")
	e.text(p.Reason)
}

// Registries is the rest of the configuration state as finished frames, which the caller must
// not change: every registry, the tags, and finish_configuration. knownPack comes from the
// KindKnownPacks event. Without that pack a client needs each entry's data, and ok is false
// on the versions for which there is none.
func (v *Version) Registries(knownPack bool) (frames []byte, ok bool) {
	t := v.tables()
	if hasData := strings.Contains(t.registries[0].lines[0], " "); !knownPack && !hasData {
		return nil, false
	}
	return v.registries[flag(knownPack, 1)].get(v, func() (packets []Packet) {
		for _, registry := range t.registries {
			packets = append(packets, registryData{registry, !knownPack})
		}
		return append(packets, updateTags{}, finishConfiguration{})
	}), true
}

type registryData struct {
	section
	withData bool
}

func (p registryData) encode(e *encoder) {
	e.configuration("registry_data")
	e.identifier(p.name)
	e.Count(len(p.lines))
	for _, line := range p.lines {
		name, data, _ := strings.Cut(line, " ")
		e.identifier(name)
		e.Bool(p.withData)
		if p.withData {
			e.Buf, _ = base64.StdEncoding.AppendDecode(e.Buf, []byte(data)) // The generator wrote it.
		}
	}
}

type updateTags struct{}

func (updateTags) encode(e *encoder) {
	e.configuration("update_tags")
	e.Count(len(e.tables.tags))
	for _, registry := range e.tables.tags {
		e.identifier(registry.name)
		e.Count(len(registry.lines))
		for _, line := range registry.lines {
			fields := strings.Fields(line)
			e.identifier(fields[0])
			e.Count(len(fields) - 1)
			for _, id := range fields[1:] {
				e.VarInt(tableNumber(id))
			}
		}
	}
}

type finishConfiguration struct{}

func (finishConfiguration) encode(e *encoder) { e.configuration("finish_configuration") }
