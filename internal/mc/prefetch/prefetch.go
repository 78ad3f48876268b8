// Package prefetch asks the processor to load memory that is about to be used. On a full server, what a player used a
// tick ago has left the cache. Asked for together, its pieces come in little more than the time of one.
//
// A prefetch is only a hint. It needs no lock, and an address that is out of date does no harm.
package prefetch

import (
	"reflect"
	"unsafe"
)

// Span is a stretch of memory, which it does not keep alive. The zero Span is empty.
type Span struct{ start, size uintptr }

// Of is all that p points to, and is empty for nil.
func Of[T any](p *T) Span {
	if p == nil {
		return Span{}
	}
	return Span{uintptr(unsafe.Pointer(p)), unsafe.Sizeof(*p)}
}

// OfInterface is Of the pointer that an interface holds, and is empty if it holds anything else.
func OfInterface(held any) Span {
	if value := reflect.ValueOf(held); value.Kind() == reflect.Pointer && !value.IsNil() {
		return Span{value.Pointer(), value.Type().Elem().Size()}
	}
	return Span{}
}

// OfSlice is the elements.
func OfSlice[T any](s []T) Span {
	return Span{uintptr(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s)) * unsafe.Sizeof(s[0])}
}

// OfFields covers two fields of one struct, and all between them.
func OfFields[A, B any](a *A, b *B) Span {
	first, second := Of(a), Of(b)
	start := min(first.start, second.start)
	return Span{start, max(first.start+first.size, second.start+second.size) - start}
}

// Load prefetches the span, and does not wait for it.
func (s Span) Load() {
	if s.size > 0 {
		load(s.start, s.size)
	}
}

// Set is the spans that one job uses. They are noted once, so that no pointer need be followed to find them.
type Set [7]Span

// Load prefetches each span.
func (s *Set) Load() {
	for _, span := range s {
		span.Load()
	}
}
