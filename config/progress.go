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
		declare("medals", boolean(&p.Medals), "Whether games earn medals, each of which pays once."),
		declare("ghosts", boolean(&p.Ghosts), "Whether players can race the ghosts of stored runs."),
		declare("training", boolean(&p.Training), "Whether games train partners, and ribbons teach them moves."),
		declare("guide", boolean(&p.Guide), "Whether newcomers are led to a game, a medal and a contest."),
		declare("news", boolean(&p.News), "Whether players who join are told what is new for them."),
	)
}
