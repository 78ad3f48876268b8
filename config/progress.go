package config

// Progress is the progress section.
type Progress struct {
	Medals, Guide, News bool
	Ghosts, Training    bool
}

func defaultProgress() Progress {
	return Progress{Medals: true, Guide: true, News: true, Ghosts: true, Training: true}
}

func progressSection(p *Progress) value {
	return section(
		declare("medals", boolean(&p.Medals), "Games earn medals, which pay once."),
		declare("ghosts", boolean(&p.Ghosts), "Players can race stored runs."),
		declare("training", boolean(&p.Training), "Games train partners, and ribbons teach moves."),
		declare("guide", boolean(&p.Guide), "Newcomers are led to a game, a medal and a contest."),
		declare("news", boolean(&p.News), "Players who join hear what is new."),
	)
}
