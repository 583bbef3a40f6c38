package names

import "testing"

func TestNamesInCapitals(t *testing.T) {
	record := []string{"Kaiming He", "Xiangyu Zhang", "Xiaoyu Li", "Nathan Ng"}
	for _, text := range []string{"HE K, ZHANG X. Title", "HE K M, ZHANG X Y. Title", "HE KM, LI XY. Title", "NG N, HE K. Title", "K HE, X ZHANG. Title"} {
		if list, _ := Leading(text); len(list.Names) != 2 || !Compare(list, record).Agrees() {
			t.Errorf("%s: got %+v", text, list)
		}
	}
}
