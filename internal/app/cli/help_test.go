package cli

import (
	"testing"

	"github.com/alecthomas/kong"
)

func TestEveryCommandAndFlagSaysWhatItIsFor(t *testing.T) {
	parser := kong.Must(&commandLine{}, kong.Description(overview), kong.PostBuild(addLongHelp))
	_ = kong.Visit(parser.Model.Node, func(part kong.Visitable, next kong.Next) error {
		if node, ok := part.(*kong.Node); ok && node.Help == "" {
			t.Errorf("%s has no help", node.FullPath())
		}
		if value, ok := part.(*kong.Value); ok && value.Help == "" && !value.Tag.Hidden {
			t.Errorf("%s has no help", value.Summary())
		}
		return next(nil)
	})
}
