package shop

import (
	"math"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/outfit"
	"github.com/contesthall/contesthall/internal/venue/partner"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const (
	previewTicks, previewDistance = 80, 3
	// The player looks from eyeHeight at this share of the partner's height, and a title floats above any hat.
	eyeHeight, lookedAt, titleAbove = 1.62, 0.75, 0.7
	// A player who goes further than this has lost interest.
	walkedAway = 2
)

// preview shows a player their partner in their outfit with one more item, which nobody else sees. It then goes back
// to that item's menu.
func preview(p *room.Player, item store.Item) {
	snapshot, busy := p.Env.Content(), movedOn(p)
	from, distance := p.Room().Terrain().TurnedToClear(p.Body.Spot(), previewDistance)
	worn := outfit.Of(&p.Profile, &snapshot.Config.Shop)
	worn[item.Type] = item
	away := float64(max(distance, 1))
	at := from.Moved(away, 0, 0).Facing(from)
	props, ticks := entity.NewProps(entity.PrivateIDs()), 0
	species := partner.Of(p, snapshot.Config.Roster)
	worn.Dress(props, props.Add(entity.Creature(species.Entity, at)))
	_, height := outfit.TopOfHead(species.Entity)
	var effect outfit.Effect
	switch item.Type {
	case outfit.Title:
		props.Add(entity.Sign(at.Moved(0, 0, height+titleAbove), 0.8, worn.Badge))
		line := p.Say("chat.line", messages.Player(p.Name()), lang.Rich("message", p.Say("shop.sample")))
		p.Chat(worn.Signed(p.Language, line))
	case outfit.Entrance, outfit.Victory:
		effect = worn.Start(item.Type)
	}
	p.Body.Put(from, float32(math.Atan2(eyeHeight-lookedAt*height, away)*180/math.Pi))
	p.ActionBar("shop.previewing", outfit.Name(item))

	// Starting a tick later lets an earlier preview, which has the same ids, end first.
	var tick func()
	tick = func() {
		if ticks++; ticks == 1 {
			props.Join(p.Player)
		}
		now := p.Body.Spot()
		left := busy() || math.Hypot(now.X-from.X, now.Z-from.Z) > walkedAway
		if ticks < previewTicks && !left {
			effect.Tick(props, at)
			p.PostInRoom(tick)
			return
		}
		if props.Leave(p.Player); !left {
			showItem(p, item)
		}
	}
	p.PostInRoom(tick)
}
