package servertest

// PickMoves has each player pick their first move, as soon as the round's menu is up. In a contest of one round, that
// is enough to have taken part.
func PickMoves(players ...*Player) {
	for _, p := range players {
		p.rig.T.Helper()
		menu := p.Opens("pick a move")
		p.Command("contest move 1")
		p.Until("the menu close", func() bool {
			now, open := p.Menu()
			return !open || now.ID != menu.ID
		})
	}
}
