package campaign_test

import (
	"reflect"
	"testing"

	"cronista/internal/campaign"
)

func TestAForkSharesNoListOrMap(t *testing.T) {
	var state campaign.State
	fields := reflect.ValueOf(&state).Elem()
	for _, field := range fields.Fields() {
		if field.CanSet() && field.Kind() == reflect.Slice {
			field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		} else if field.CanSet() && field.Kind() == reflect.Map {
			field.Set(reflect.MakeMap(field.Type()))
		}
	}
	for about, field := range reflect.ValueOf(state.Fork()).Fields() {
		if kind := field.Kind(); kind != reflect.Slice && kind != reflect.Map {
			continue
		}
		if was := fields.FieldByIndex(about.Index); !was.IsNil() && was.Pointer() == field.Pointer() {
			t.Errorf("Fork must clone State.%s", about.Name)
		}
	}
}
