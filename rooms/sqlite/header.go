package sqlite

import (
	"encoding/binary"
	"io"
	"os"
)

// header is what the start of a database file says, whatever its log may add.
// See https://sqlite.org/fileformat.html#the_database_header.
type header struct {
	// length is the size that the file should have.
	length int64
	// logless marks a file that keeps no write-ahead log, such as a backup.
	logless bool
	// current marks a database of Parlour's in the format that this release writes.
	current bool
}

// readHeader returns the zero header for a file that has none. Call it before SQLite opens the
// file: closing it drops the locks that this process holds on it.
func readHeader(path string) header {
	file, err := os.Open(path)
	if err != nil {
		return header{}
	}
	defer file.Close()
	var raw [72]byte
	if _, err := io.ReadFull(file, raw[:]); err != nil || string(raw[:16]) != "SQLite format 3\x00" {
		return header{}
	}
	pageSize, writeVersion, pages := binary.BigEndian.Uint16(raw[16:]), raw[18], binary.BigEndian.Uint32(raw[28:])
	format, application := binary.BigEndian.Uint32(raw[60:]), binary.BigEndian.Uint32(raw[68:])
	return header{
		length: int64(pageSize) * int64(pages), logless: writeVersion == 1,
		current: application == applicationID && int(format) == len(migrations),
	}
}
