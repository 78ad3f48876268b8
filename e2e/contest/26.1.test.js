require('./play')('26.1')
