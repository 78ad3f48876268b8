//go:build unix

package backups_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/contesthall/contesthall/internal/storage/backups"
)

func TestTheDefaultFolderIsOneThatLastsAndMayBeWritten(t *testing.T) {
	if got := backups.DefaultPath("/volume", false); got != "/volume/backups" {
		t.Errorf("at the top of the file system: got %s", got)
	}
	dir := t.TempDir()
	data, beside := filepath.Join(dir, "data"), filepath.Join(dir, "backups")
	got := backups.DefaultPath(data, true)
	if left, err := os.ReadDir(beside); got != beside || err != nil || len(left) > 0 {
		t.Errorf("got %s, holding %v: %v", got, left, err)
	}
	if err := os.Chmod(beside, 0o500); err != nil || os.Geteuid() == 0 {
		t.Skip("this user can write anywhere", err)
	}
	if got := backups.DefaultPath(data, true); got != filepath.Join(data, "backups") {
		t.Errorf("beside a folder that may not be written: got %s", got)
	}
}
