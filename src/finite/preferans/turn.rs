//! A moment of play, and the rules for going on from it.
//!
//! Only the order of the cards that are left matters, so a suit is the list of their owners from the highest down,
//! two bits each. A trick's cards stay in the lists until it is gathered.

/// Hands are numbered 1 to 3, and the declarer is 1.
pub const DECLARER: u8 = 1;
/// A card that takes the lead in the trick is tried first: this outweighs suit and rank together. Order affects only
/// speed.
const WINNER_PRIORITY: i32 = 100;
/// Next come the declarer's leads of trumps and the defenders' of other suits: this outweighs any rank, at most 14.
const TRUMP_PRIORITY: i32 = 30;

pub type Suits = [u16; 4];
/// A suit, and twice the number of cards above this one.
type Slot = (usize, u32);

#[derive(Clone, Copy)]
pub struct Turn {
    pub suits: Suits,
    pub leader: u8,
    pub played: [Slot; 3],
    pub count: usize,
}

/// A bit at the slot of each of a hand's cards.
pub const fn owned(suit: u16, hand: u8) -> u16 {
    let differences = suit ^ (0x5555 * hand as u16);
    !(differences | differences >> 1) & 0x5555
}

/// How many of the highest cards one hand has.
pub const fn top_cards(suit: u16, hand: u8) -> u8 {
    ((!owned(suit, hand) & 0x5555).trailing_zeros() / 2) as u8
}

impl Turn {
    pub const fn opening(suits: Suits, leader: u8) -> Self {
        Self { suits, leader, played: [(0, 0); 3], count: 0 }
    }

    pub const fn hand(&self, place: usize) -> u8 {
        (self.leader - 1 + place as u8) % 3 + 1
    }

    pub const fn after(mut self, slot: Slot) -> Self {
        self.played[self.count] = slot;
        self.count += 1;
        self
    }

    /// The place of the card that is winning the trick.
    fn ahead(&self, trumps: Option<usize>) -> usize {
        (1..self.count)
            .fold(0, |best, place| if beats(self.played[place], self.played[best], trumps) { place } else { best })
    }

    /// The card that has won this full trick, if it had to beat another of its suit.
    pub fn won_by_rank(&self, trumps: Option<usize>) -> Option<Slot> {
        let best = self.played[self.ahead(trumps)];
        (self.played.iter().filter(|card| card.0 == best.0).count() > 1).then_some(best)
    }

    /// The next trick, once this one is full.
    pub fn gathered(mut self, trumps: Option<usize>) -> Self {
        let winner = self.hand(self.ahead(trumps));
        self.played.sort_unstable_by_key(|&(_, shift)| std::cmp::Reverse(shift));
        for (suit, shift) in self.played {
            let cards = u32::from(self.suits[suit]);
            self.suits[suit] = (cards & ((1 << shift) - 1) | cards >> (shift + 2) << shift) as u16;
        }
        Self::opening(self.suits, winner)
    }

    /// The legal cards, with one for each run of equals, and the likeliest first.
    pub fn choices(&self, trumps: Option<usize>) -> impl Iterator<Item = Slot> + use<> {
        let hand = self.hand(self.count);
        let duties = [Some(self.played[0].0), trumps].into_iter().flatten().filter(|_| self.count > 0);
        let duty = duties.into_iter().find(|&suit| owned(self.suits[suit], hand) != 0);
        let ahead = self.ahead(trumps);
        let must_beat = self.count > 0 && (hand == DECLARER || self.hand(ahead) == DECLARER);
        let (mut slots, mut count) = ([(0, (0, 0)); 10], 0);
        for suit in duty.map_or(0..4, |suit| suit..suit + 1) {
            let own = owned(self.suits[suit], hand);
            let mut runs = own & !(own << 2);
            while runs != 0 {
                let slot = (suit, runs.trailing_zeros());
                let is_winner =
                    if self.count == 0 { slot.1 == 0 } else { must_beat && beats(slot, self.played[ahead], trumps) };
                let draws_trumps = self.count == 0 && (Some(suit) == trumps) == (hand == DECLARER);
                slots[count] = (
                    -(slot.1 as i32)
                        - WINNER_PRIORITY * i32::from(is_winner)
                        - TRUMP_PRIORITY * i32::from(draws_trumps),
                    slot,
                );
                (runs, count) = (runs & (runs - 1), count + 1);
            }
        }
        slots[..count].sort_unstable_by_key(|&(order, _)| order);
        slots.into_iter().take(count).map(|(_, slot)| slot)
    }
}

fn beats(card: Slot, best: Slot, trumps: Option<usize>) -> bool {
    if card.0 == best.0 { card.1 < best.1 } else { Some(card.0) == trumps }
}
