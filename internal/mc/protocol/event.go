package protocol

import "time"

// Kind is what a client did. Each constant names the fields of Event that it sets.
type Kind uint8

// The kinds of event.
const (
	// KindIgnored is a valid packet of no use to the server.
	KindIgnored Kind = iota
	// KindMove sets OnGround, Position if HasPosition, and Yaw and Pitch if HasRotation.
	KindMove
	// KindTeleportConfirm sets ID to a PlayerPosition's Teleport.
	KindTeleportConfirm
	// KindKeys sets Keys to all that are down. 1.21.1 sends it only while seated, and then every tick.
	KindKeys
	// KindSneak sets Keys to KeySneak or 0, and says nothing of the others. Only 1.21.1 sends it.
	KindSneak
	// KindSwing is a swing of the main arm: a left click, and before 26.3 also some right clicks and drops.
	KindSwing
	// KindAttack sets Entity. A KindSwing follows.
	KindAttack
	// KindInteract sets Entity, once for a right click.
	KindInteract
	// KindBareInteract sets Entity. Before 26.1 the game repeats a KindInteract as this, and some bots send only this.
	KindBareInteract
	// KindUseItem sets OffHand, Sequence, Yaw and Pitch.
	KindUseItem
	// KindUseItemOn is a right click on a block. It sets OffHand, Sequence, and Position to the block's corner.
	KindUseItemOn
	// KindAction sets Action. A step of digging sets Sequence and Face too, and Position to the block's corner.
	KindAction
	// KindHeldSlot sets Slot, from 0 to 8.
	KindHeldSlot
	// KindChat sets Text, which is not cleaned.
	KindChat
	// KindCommand sets Text, without the slash.
	KindCommand
	// KindSuggest sets ID, and Text with the slash.
	KindSuggest
	// KindMenuClick sets Window, Slot and RightClick. Slot is negative outside the window.
	KindMenuClick
	// KindMenuClose sets Window.
	KindMenuClose
	// KindKeepAlive sets ID.
	KindKeepAlive
	// KindPong sets ID.
	KindPong
	// KindTickEnd closes a client tick. 1.21.1 does not send it.
	KindTickEnd
	// KindClientInfo sets SkinParts, and Text to the locale, such as "en_us".
	KindClientInfo
	// KindBrand sets Text to the name of the client's software, such as "vanilla". It comes only in configuration.
	KindBrand
	// KindKnownPacks answers OfferPacks, and sets KnownPack.
	KindKnownPacks
	// KindConfigured ends the configuration state.
	KindConfigured
)

// Keys is a set of movement keys.
type Keys uint8

// The keys, by their default bindings.
const (
	KeyW Keys = 1 << iota
	KeyS
	KeyA
	KeyD
	KeyJump
	KeySneak
)

// Action is what a KindAction event reports.
type Action uint8

// The actions. A KindAction with none only needs its Sequence acknowledged.
const (
	// ActionStartDig is a press of the left button on a block, or a held button reaching another block.
	ActionStartDig Action = iota + 1
	// ActionAbortDig has Face 0 if the button was let go or is now on nothing, and otherwise a start follows at once.
	ActionAbortDig
	// ActionFinishDig says that the client has removed the block.
	ActionFinishDig
	// ActionDrop is the drop key. The client has already emptied the slot.
	ActionDrop
	// ActionRelease ends the use of a held item.
	ActionRelease
	// ActionSwap is the swap-hands key.
	ActionSwap
)

// Event is a packet from a client, alike on every version.
type Event struct {
	// At is when the packet arrived. Decode leaves it for the caller to set.
	At       time.Time
	Text     string
	Position Vec3
	ID       int64
	// Yaw lies in -180..180 and Pitch in -90..90.
	Yaw, Pitch float32
	Entity     int32
	// Sequence needs a BlockChangedAck when it is above 0.
	Sequence  int32
	Window    int32
	Slot      int16
	Kind      Kind
	Keys      Keys
	Action    Action
	Face      byte
	SkinParts byte

	HasPosition, HasRotation, OnGround, OffHand, KnownPack, RightClick bool
}
