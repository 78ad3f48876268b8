package markup

import (
	"fmt"
	"regexp"
	"strings"
)

// Problems describes each piece of source that looks like a style and will not work as one, and says what to write.
func Problems(source string) []string {
	codes, problems := ToCodes(source)
	if !strings.ContainsAny(codes, `&§#\{`) {
		return problems
	}
	var shown strings.Builder
	for rest := codes; rest != ""; {
		length := codeLength(rest)
		if length == 0 {
			shown.WriteByte(rest[0])
		} else {
			shown.WriteByte(0)
		}
		rest = rest[max(length, 1):]
	}
	// What is left once the codes that work are replaced by zeros. A number such as #123456 is no colour.
	for _, mistake := range [][2]string{
		{`([&§][xX])\x00`, `%q needs six digits after it, as in &x&f&f&8&8&0&0; or write &#ff8800`},
		{`([&§]#[[:alnum:]]{1,6}|[&§][xX][[:xdigit:]]{6})`, "%q is shown as it is; write & # and six digits: &#ff8800"},
		{`(?:^|[^<&§:/])(#\d{0,5}[a-fA-F][[:xdigit:]]*)`, "%q is shown as it is; for a colour, write &%[1]s"},
		{`(\\u00[aA]7)`, `%#q is shown as it is; write & in its place`},
		{`^\[?(\{\s*"(?:text|extra|color)")`, "JSON such as %#q is shown as it is; write the words, with & codes"},
	} {
		if !strings.ContainsAny(shown.String(), `&§#\"`) {
			break
		}
		for _, found := range regexp.MustCompile(mistake[0]).FindAllStringSubmatch(shown.String(), -1) {
			piece := found[1]
			if piece[0] == '#' {
				if piece = piece[:min(len(piece), len("#rrggbb"))]; !isHex(piece) {
					continue
				}
			}
			problems = append(problems, fmt.Sprintf(mistake[1], piece))
			break
		}
	}
	return problems
}
