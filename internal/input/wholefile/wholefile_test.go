package wholefile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesOnlyTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "song.wav")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := Stream(path, 0o666, func(file *os.File) error {
		_, err := file.WriteString("new")
		return errors.Join(err, errors.New("too long"))
	})
	if err == nil || err.Error() != "cannot write "+path+": too long" {
		t.Errorf("got the error %v", err)
	}
	files, _ := os.ReadDir(filepath.Dir(path))
	if content, _ := os.ReadFile(path); string(content) != "old" || len(files) != 1 {
		t.Errorf("it holds %q, and the folder %v", content, files)
	}
}
