// Offers the bone once each time that the wolf sits.
module.exports = async player => {
  const sitting = () => player.all('wolf').slice(0, 1).find(wolf => wolf.sitting)
  for (;;) {
    const wolf = await player.sees(sitting)
    await player.react()
    if (sitting()) await player.bot.activateEntity(wolf.entity)
    await player.sees(() => !sitting())
  }
}
