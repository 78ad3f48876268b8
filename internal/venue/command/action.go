package command

import "strings"

// Arg declares an argument whose value is a T.
type Arg[T any] struct {
	// Usage shows it in help, such as "PLAYER". In brackets, it may be left out, and its value is then Default.
	Usage   string
	Default T
	// Parse reads the value from the front of words, of which there is at least one, and returns those that are
	// left. If it reports false, it has told the caller what is wrong.
	Parse func(c *Caller, words []string) (value T, rest []string, ok bool)
	// Suggest, if set, lists what may be typed here, given all the command's arguments so far.
	Suggest func(c *Caller, before []string) []string
	// SuggestSongs, if set, reports whether the names of the songs go before those.
	SuggestSongs func(c *Caller, before []string) bool
	// Greedy says that the argument is the last, and that suggestions go on past its first word.
	Greedy bool
}

// Names lists the values of an argument.
type Names func(*Caller) []string

// Fixed is a list of names that never changes.
func Fixed(names ...string) Names { return func(*Caller) []string { return names } }

// Suggesting is the argument with the names of these lists as its suggestions.
func (a Arg[T]) Suggesting(lists ...Names) Arg[T] {
	a.Suggest = func(c *Caller, _ []string) (all []string) {
		for _, list := range lists {
			all = append(all, list(c)...)
		}
		return all
	}
	return a
}

// Or is the argument with a default value.
func (a Arg[T]) Or(value T) Arg[T] {
	a.Default = value
	return a
}

// param is an Arg without its type.
type param struct {
	usage   string
	suggest func(*Caller, []string) []string
	songs   func(*Caller, []string) bool
	greedy  bool
}

func (a Arg[T]) param() param { return param{a.Usage, a.Suggest, a.SuggestSongs, a.Greedy} }

func (p param) suggests() bool { return p.suggest != nil || p.songs != nil }

// parser takes arguments from the front of a line, and takes no more after one has failed.
type parser struct {
	caller *Caller
	words  []string
	ok     bool
}

func (a Arg[T]) take(in *parser) T {
	value := a.Default
	if in.ok && len(in.words) > 0 {
		value, in.words, in.ok = a.Parse(in.caller, in.words)
	}
	return value
}

// Action is a command's arguments, and the function that gets their values. Words left over are ignored.
type Action struct {
	params []param
	run    func(*parser)
}

// Do is an action with no arguments.
func Do(run func(*Caller)) Action {
	return Action{run: func(in *parser) { run(in.caller) }}
}

// Do1 is an action with one argument.
func Do1[A any](a Arg[A], run func(*Caller, A)) Action {
	return Action{[]param{a.param()}, func(in *parser) {
		if first := a.take(in); in.ok {
			run(in.caller, first)
		}
	}}
}

// Do2 is an action with two arguments.
func Do2[A, B any](a Arg[A], b Arg[B], run func(*Caller, A, B)) Action {
	return Action{[]param{a.param(), b.param()}, func(in *parser) {
		if first, second := a.take(in), b.take(in); in.ok {
			run(in.caller, first, second)
		}
	}}
}

// Do3 is an action with three arguments.
func Do3[A, B, C any](a Arg[A], b Arg[B], c Arg[C], run func(*Caller, A, B, C)) Action {
	return Action{[]param{a.param(), b.param(), c.param()}, func(in *parser) {
		if first, second, third := a.take(in), b.take(in), c.take(in); in.ok {
			run(in.caller, first, second, third)
		}
	}}
}

// If is the action with a check before its arguments are read. A check that reports false has told the caller why.
func (a Action) If(check func(*Caller) bool) Action {
	return Action{a.params, func(in *parser) {
		if check(in.caller) {
			a.run(in)
		}
	}}
}

// hasAction reports false for the zero Action.
func (a Action) hasAction() bool { return a.run != nil }

// Usage shows the arguments, such as "PLAYER [REASON]".
func (a Action) Usage() string {
	usages := make([]string, len(a.params))
	for i, p := range a.params {
		usages[i] = p.usage
	}
	return strings.Join(usages, " ")
}

// accepts reports whether so many words will do as the arguments.
func (a Action) accepts(words int) bool {
	required, _, _ := strings.Cut(a.Usage(), "[")
	return a.hasAction() && words >= len(strings.Fields(required)) && (len(a.params) > 0 || words == 0)
}

// paramAt is the argument that the word with this index belongs to, or the zero param.
func (a Action) paramAt(index int) param {
	last := len(a.params) - 1
	if last < 0 || index > last && !a.params[last].greedy {
		return param{}
	}
	return a.params[min(index, last)]
}
