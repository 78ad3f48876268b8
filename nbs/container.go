package nbs

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
)

func isZip(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

// unzip gives the bytes of the archive's song.nbs, or of its only song.
func unzip(data []byte) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if archive == nil {
		return nil, fmt.Errorf("%w or damaged: it is a ZIP that does not open (%w); copy or download it again",
			ErrCutOff, err)
	}
	var songs []*zip.File
	for _, f := range archive.File {
		name := strings.ToLower(path.Base(strings.ReplaceAll(f.Name, `\`, "/")))
		if strings.EqualFold(f.Name, "song.nbs") {
			return extract(f)
		}
		// macOS stores each file's attributes in a second file named ._file.
		if path.Ext(name) == ".nbs" && !strings.HasPrefix(name, "._") {
			songs = append(songs, f)
		}
	}
	switch len(songs) {
	case 0:
		return nil, fmt.Errorf("%w: this is a ZIP with no .nbs file in it", ErrNotSong)
	case 1:
		return extract(songs[0])
	}
	return nil, fmt.Errorf("%w: this is a ZIP of %d songs; unpack it first", ErrNotSong, len(songs))
}

// extract relies on archive/zip, which fails a member that outgrows its stated size.
func extract(f *zip.File) ([]byte, error) {
	if f.UncompressedSize64 > MaxBytes {
		return nil, errTooManyBytes()
	}
	var data []byte
	r, err := f.Open()
	if err == nil {
		defer r.Close()
		data, err = io.ReadAll(r)
	}
	if err != nil {
		return nil, fmt.Errorf("%w or damaged: %q in the ZIP does not unpack (%w); copy or download it again",
			ErrCutOff, f.Name, err)
	}
	return data, nil
}

// otherFormat says what data is and what to do about it, if it is a known
// format other than a song.
func otherFormat(data []byte) string {
	const (
		recording = "; recordings hold no notes, so look for an .nbs or MIDI version of the song"
		download  = "; download the song itself, not the page that shows it"
	)
	kind, _, _ := strings.Cut(http.DetectContentType(data), ";")
	mpegFrame := len(data) > 2 && data[0] == 0xff && data[1]&0xe6 == 0xe2
	switch {
	case len(data) == 0:
		return "an empty file; copy or download it again"
	case kind == "audio/mpeg" || mpegFrame:
		return "an MP3 file" + recording
	case kind == "audio/wave":
		return "a WAV file" + recording
	case kind == "application/ogg":
		return "an Ogg file" + recording
	case bytes.HasPrefix(data, []byte("fLaC")):
		return "a FLAC file" + recording
	case kind == "video/mp4" || kind == "video/webm":
		return "an MP4 or WebM file" + recording
	case kind == "text/html",
		kind == "text/plain" && bytes.Contains(bytes.ToLower(data[:min(len(data), 1024)]), []byte("<html")):
		return "an HTML web page" + download
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return "a Git LFS pointer" + download
	case strings.HasPrefix(kind, "text/") && len(data) >= 8:
		return "a text file" + download
	case kind == "application/x-gzip" || kind == "application/x-rar-compressed" || kind == "application/zip":
		return "an archive or a schematic; unpack or import it first"
	case kind == "image/png" || kind == "image/jpeg" || kind == "image/gif":
		return "a picture" + download
	}
	return ""
}
