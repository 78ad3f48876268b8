# The built-in items of /shop, in the form of shop.items in halls.yml. Their names are the messages shop.item-ID.
# A first bronze medal and a last place in a contest pay for the cheapest.

rising-star: {type: title, icon: name_tag, price: 15}
crowd-pleaser: {type: title, icon: name_tag, price: 150}
trickster: {type: title, icon: name_tag, price: 400}
superstar: {type: title, icon: name_tag, price: 1500}
legend: {type: title, icon: name_tag, price: 6000}

flower: {type: costume, icon: poppy, price: 15}
cap: {type: costume, icon: leather_helmet, price: 100}
pumpkin: {type: costume, icon: jack_o_lantern, price: 250}
cake: {type: costume, icon: cake, price: 500}
diamond-helmet: {type: costume, icon: diamond_helmet, price: 1200}
star: {type: costume, icon: nether_star, price: 4000}

green-glow: {type: colour, colour: green, icon: lime_dye, price: 60}
pink-glow: {type: colour, colour: light_purple, icon: pink_dye, price: 200}
blue-glow: {type: colour, colour: aqua, icon: light_blue_dye, price: 200}
red-glow: {type: colour, colour: red, icon: red_dye, price: 600}
gold-glow: {type: colour, colour: gold, icon: gold_ingot, price: 2500}

melody: {type: entrance, particle: note, icon: note_block, price: 40}
blossom: {type: entrance, particle: cherry_leaves, icon: pink_petals, price: 300}
flames: {type: entrance, particle: flame, icon: blaze_powder, price: 800}
starlight: {type: entrance, particle: end_rod, icon: end_rod, price: 2000}

hearts: {type: victory, particle: heart, icon: red_tulip, price: 80}
blizzard: {type: victory, particle: snowflake, icon: snowball, price: 350}
magic: {type: victory, particle: witch, icon: amethyst_shard, price: 1000}
blue-fire: {type: victory, particle: soul_fire_flame, icon: soul_campfire, price: 3000}
