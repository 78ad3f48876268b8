package yamlread

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/contesthall/contesthall/internal/input/textfile"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 1 << 20

// ErrTooLarge is returned for a file of more than MaxSize bytes.
var ErrTooLarge = fmt.Errorf("the file is over the limit of %d MiB", MaxSize>>20)

// ReadFile reads a file of at most MaxSize bytes. Its errors do not repeat the path.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, withoutPath(err)
	}
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	return data, nil
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Decode returns a file's text with \n line ends, and without the invisible marks that editors leave in it.
func Decode(data []byte) string {
	clean := strings.NewReplacer(
		"\r\r\n", "\n", // converted to CRLF twice
		"\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
		"\ufeff", "", "\u200b", "",
	)
	return strings.TrimRight(clean.Replace(textfile.Decode(data)), "\x00\x1a")
}
