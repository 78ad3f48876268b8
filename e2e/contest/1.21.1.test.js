require('./play')('1.21.1')
